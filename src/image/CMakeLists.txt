pfx_layer(image HOT)
