pfx_layer(pipeline HOT USES render output sim gas world loader scene assets image)
