pfx_layer(pipeline HOT USES render output sim world loader scene assets image)
