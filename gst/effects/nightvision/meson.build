effect_sources += files('nightvision.c', 'nightvision-tube.c')
effect_cpu_sources += files('nightvision-cpu.c', 'nightvision-exposure.c', 'nightvision-knots.c', 'nightvision-veil.c')
effect_gl_sources += files('nightvision-gl.c')
effect_shaders = ['nightvision.frag', 'nightvision-excess.frag', 'nightvision-expose.frag']
