# Of output, only the names that the `sheet` block takes.
pfx_layer(scene USES assets output image)
