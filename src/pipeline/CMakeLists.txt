pfx_layer(pipeline HOT USES render output things sim gas world loader scene assets image)
