pfx_layer(pipeline HOT USES render output sim gl world loader scene assets image)
