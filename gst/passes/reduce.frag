vec4
weigh (vec4 texel)
{
  return texel;
}

#include "passes/reduce.glsl"
