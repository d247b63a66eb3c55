pfx_layer(world HOT USES scene image)
