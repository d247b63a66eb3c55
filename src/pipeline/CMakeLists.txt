pfx_layer(pipeline HOT USES render output sim gl world scene image)
