pfx_layer(scene USES assets image)
