effect_sources += files('nightgoggles.c')
effect_cpu_sources += files('nightgoggles-cpu.c', 'nightgoggles-lens.c')
effect_gl_sources += files('nightgoggles-gl.c')
effect_shaders = ['nightgoggles.frag']
