effect_cpu_sources += files('exposure.c', 'gain-map.c', 'renderer.c', 'warp-mesh.c')
