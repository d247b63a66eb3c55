pfx_layer(things HOT USES sim gas world scene assets image)
