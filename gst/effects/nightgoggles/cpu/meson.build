effect_cpu_sources += files('lens.c', 'renderer.c')
