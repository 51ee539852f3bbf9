pass_sources = files('affine-pass.c', 'blur.c', 'context.c', 'luma-grid.c', 'pass.c',
  'program.c', 'texture.c')

glsl_includes += {
  'passes/luma-grid.glsl': fs.read('luma-grid.glsl'),
  'passes/output.glsl': fs.read('output.glsl'),
  'passes/reduce.glsl': fs.read('reduce.glsl'),
  'passes/video.glsl': fs.read('video.glsl'),
  'core/common-math.h': fs.read('../core/common-math.h'),
  'core/glsl-in-c.h': '',
}
foreach name : ['affine-pass.frag', 'convolve.frag', 'luma-detail.frag', 'luma-grid.frag',
  'reduce.frag']
  fragment_shaders += {name: fs.read(name)}
endforeach

# GLSL has no #include, so each is replaced here. A file must come in the list
# before those that it includes.
shaders = {'cover.vert': fs.read('cover.vert'), 'patches.vert': fs.read('patches.vert')}
foreach name, body : fragment_shaders
  text = fs.read('prelude.glsl') + body
  foreach path, included : glsl_includes
    text = text.replace('#include "@0@"'.format(path), included)
  endforeach
  shaders += {name: text}
endforeach
embedded += shaders
