pfx_layer(world HOT USES scene assets image)
