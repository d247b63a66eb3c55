pfx_layer(gas HOT)
