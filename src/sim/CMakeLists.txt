pfx_layer(sim HOT USES gas world scene assets image)
