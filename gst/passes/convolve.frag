/* One direction of a Gaussian. Each tap reads two neighbours at once. */
uniform sampler2D source;
uniform vec2 source_size;
uniform vec2 direction;
uniform float center_weight;
uniform int n_pairs;
uniform vec2 pairs[16]; /* offset and weight */

void
main ()
{
  vec2 here = gl_FragCoord.xy - 0.5, last = source_size - 1.0;

  result = center_weight * texelFetch (source, ivec2 (gl_FragCoord.xy), 0);
  for (int i = 0; i < n_pairs; i++) {
    vec2 offset = pairs[i].x * direction;

    result += pairs[i].y *
        (sample_at (source, min (here + offset, last)) +
            sample_at (source, here - offset));
  }
}
