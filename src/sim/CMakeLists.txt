pfx_layer(sim HOT USES world scene assets image)
