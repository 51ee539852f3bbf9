effect_sources += files('godrays.c', 'godrays-light.c', 'godrays-tracker.c')
effect_cpu_sources += files('godrays-cpu.c', 'godrays-fan.c', 'godrays-occlusion.c', 'godrays-shafts.c')
