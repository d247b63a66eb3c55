// Plays a pfxrender sheet on a quad that faces the camera. Needs Godot 4.4 or later.
shader_type spatial;
render_mode blend_premul_alpha, depth_draw_never, cull_disabled, specular_disabled, fog_disabled;

/** The row of the table. A fraction blends towards the next frame, if there are motion vectors. */
uniform float frame = 0.0;
/** 1 takes the scene's lights. 0 shows the colour as it was baked. */
uniform float relight : hint_range(0.0, 1.0) = 1.0;
/** Multiplies the smoke's own colour, or else the baked colour. */
uniform vec3 tint : source_color = vec3(1.0);
/** Multiplies the fire's light, or else the baked colour. */
uniform float glow : hint_range(0.0, 8.0) = 1.0;
/** Fades the whole effect. */
uniform float opacity : hint_range(0.0, 1.0) = 1.0;

group_uniforms Sheet;
// A row for each frame. Its texels are:
//   0  the cell on the page: its corner and its size
//   1  the part of the cell that was not trimmed: two corners
//   2  the cell around the pivot, in metres: its top left corner and its size
//   3  the smoke's colour, and the row of the next frame
//   4  and on: the corners of the outline within the cell, two in each
uniform sampler2D frame_table : filter_nearest, repeat_disable;
uniform sampler2D color_map : source_color, hint_default_transparent, filter_linear_mipmap, repeat_disable;
uniform sampler2D motion_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D normal_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D six_way_positive_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D six_way_negative_map : filter_linear_mipmap, repeat_disable;
uniform sampler2D emissive_map : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2D albedo_map : source_color, filter_linear_mipmap, repeat_disable;
uniform bool has_color;
uniform bool has_motion;
uniform bool has_normal;
uniform bool has_six_way;
uniform bool has_emissive;
uniform bool has_albedo;
uniform bool premultiplied;
uniform bool sharp;
uniform int last_mip;
uniform float motion_scale;
uniform float emissive_scale = 1.0;
group_uniforms;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen : hint_screen_texture, filter_nearest;
#endif

// The share of a lamp's light that comes back, from the right, top and back, and from the opposite.
varying vec3 from_positive;
varying vec3 from_negative;
// The sheet's right and up, in the view.
varying flat vec4 axes;

struct Between {
	int now;
	int next;
	float share;
};

struct Texel {
	vec4 color; // premultiplied
	vec4 smoke; // its colour times its cover, and its cover
	vec3 positive; // these two times the cover
	vec3 negative;
	vec3 fire;
	vec3 normal;
};

vec3 to_linear(vec3 c) {
	return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

vec3 to_srgb(vec3 c) {
	return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308)));
}

// The Compatibility renderer leaves the colours that it reads in sRGB.
vec3 read_color(vec3 c) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return to_linear(c);
#else
	return c;
#endif
}

// It also takes a material's colours in sRGB, and decodes them with a cubic. This is its inverse.
vec3 before_cubic(vec3 light) {
	const vec3 K = vec3(0.305306011, 0.682171111, 0.012522878);
	vec3 c = sqrt(light);
	for (int i = 0; i < 3; i++) {
		c -= (c * (c * (c * K.x + K.y) + K.z) - light) / (c * (c * 3.0 * K.x + 2.0 * K.y) + K.z);
	}
	return c;
}

vec4 table(int column, int row) {
	return texelFetch(frame_table, ivec2(column, row), 0);
}

Between between() {
	// Time is rounded, so a frame's own moment may come out a little early.
	int now = clamp(int(frame + 0.01), 0, textureSize(frame_table, 0).y - 1);
	return Between(now, int(table(3, now).a), has_motion ? clamp(frame - float(now), 0.0, 1.0) : 0.0);
}

vec2 on_page(int row, vec2 in_cell, vec2 page) {
	vec4 cell = table(0, row);
	vec4 kept = table(1, row);
	vec2 half_texel = 0.5 / page;
	vec2 uv = clamp(cell.xy + in_cell * cell.zw, cell.xy + kept.xy * cell.zw + half_texel,
			cell.xy + kept.zw * cell.zw - half_texel);
	return sharp ? (floor(uv * page) + 0.5) / page : uv;
}

bool is_kept(int row, vec2 in_cell) {
	vec4 kept = table(1, row);
	return all(greaterThanEqual(in_cell, kept.xy)) && all(lessThanEqual(in_cell, kept.zw));
}

void add_frame(inout Texel sum, int row, vec2 in_cell, float weight, vec2 page, float mip) {
	if (weight > 0.0 && is_kept(row, in_cell)) {
		vec2 uv = on_page(row, in_cell, page);
		vec4 color = textureLod(color_map, uv, mip);
		color.rgb = read_color(color.rgb) * (premultiplied ? 1.0 : color.a);
		sum.color += color * weight;
		vec4 smoke = color;
		vec3 fire = vec3(0.0);
		if (has_six_way) {
			vec4 positive = textureLod(six_way_positive_map, uv, mip);
			vec4 negative = textureLod(six_way_negative_map, uv, mip);
			vec3 own = has_albedo ? read_color(textureLod(albedo_map, uv, mip).rgb) : to_linear(table(3, row).rgb);
			smoke = vec4(own, 1.0) * positive.a;
			sum.positive += positive.rgb * positive.a * weight;
			sum.negative += negative.rgb * positive.a * weight;
			// With no emissive image, the fire has the hue of the colour, or else is white.
			float brightest = max(color.r, max(color.g, color.b));
			fire = negative.a * (brightest > 0.0 ? color.rgb / brightest : vec3(1.0));
		} else if (has_albedo) {
			smoke.rgb = read_color(textureLod(albedo_map, uv, mip).rgb) * color.a;
		}
		if (has_emissive) {
			fire = read_color(textureLod(emissive_map, uv, mip).rgb);
		}
		if (has_normal) {
			sum.normal += (2.0 * textureLod(normal_map, uv, mip).rgb - 1.0) * weight;
		}
		sum.smoke += smoke * weight;
		sum.fire += fire * emissive_scale * weight;
	}
}

void vertex() {
	Between at = between();
	vec4 corners = table(4 + int(round(UV.x * float(textureSize(frame_table, 0).x - 5))), at.now);
	UV = UV.y < 0.5 ? corners.xy : corners.zw;
	vec4 cell = mix(table(2, at.now), table(2, at.next), at.share);
	vec2 scale = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz));
	// It faces the camera, but leans as the node's Y does, and is mirrored with the node.
	vec2 up = MODELVIEW_MATRIX[1].xy;
	up = length(up) > 0.1 * scale.y ? normalize(up) : vec2(0.0, 1.0);
	axes = vec4(vec2(up.y, -up.x) * sign(determinant(mat3(MODEL_MATRIX))), up);
	vec2 place = (cell.xy + UV * cell.zw) * scale;
	VERTEX = vec3(place.x * axes.xy + place.y * axes.zw, 0.0);
	MODELVIEW_MATRIX = mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), MODELVIEW_MATRIX[3]);
	MODELVIEW_NORMAL_MATRIX = mat3(1.0);
}

void fragment() {
	Between at = between();
	vec2 page = vec2(has_color ? textureSize(color_map, 0)
			: has_six_way ? textureSize(six_way_positive_map, 0) : textureSize(emissive_map, 0));
	vec2 texels = UV * table(0, at.now).zw * page;
	float mip = sharp ? 0.0 : clamp(log2(max(length(dFdx(texels)), length(dFdy(texels)))), 0.0, float(last_mip));
	vec2 moved = vec2(0.0);
	if (at.share > 0.0 && is_kept(at.now, UV)) {
		vec2 stored = textureLod(motion_map, on_page(at.now, UV, page), mip).rg;
		moved = (2.0 * stored - 1.0) * vec2(motion_scale, -motion_scale);
	}
	Texel texel = Texel(vec4(0.0), vec4(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0, 0.0, 1e-4));
	add_frame(texel, at.now, UV - at.share * moved, 1.0 - at.share, page, mip);
	add_frame(texel, at.next, UV + (1.0 - at.share) * moved, at.share, page, mip);

	float lit = !has_color ? 1.0 : has_six_way || has_normal ? relight : 0.0;
	float cover = mix(texel.color.a, texel.smoke.a, lit) * opacity;
	vec3 own = texel.smoke.rgb * read_color(tint) * lit * opacity;
	vec3 light = mix(texel.color.rgb * read_color(tint), texel.fire, lit) * glow * opacity;
	from_positive = texel.positive / max(texel.smoke.a, 1e-6);
	from_negative = texel.negative / max(texel.smoke.a, 1e-6);
	AO = has_six_way ? dot(from_positive + from_negative, vec3(1.0 / 6.0)) : 1.0;
	NORMAL = normalize(vec3(texel.normal.x * axes.xy + texel.normal.y * axes.zw, texel.normal.z));
	SPECULAR = 0.0; // or the sky would be mirrored in the whole quad
	ALPHA = cover;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It blends in sRGB. Adding this much gives what linear light would, over the opaque ground.
	vec3 ground = textureLod(screen, SCREEN_UV, 0.0).rgb;
	vec3 added = max(to_srgb(light + to_linear(ground) * (1.0 - cover)) - ground * (1.0 - cover), 0.0);
	ALBEDO = before_cubic(to_linear(to_srgb(own / max(cover, 1e-6)) * cover));
	EMISSION = before_cubic(pow((added + 0.055) / 1.055, vec3(2.4)));
#else
	ALBEDO = own;
	EMISSION = light;
#endif
}

void light() {
	vec3 way = vec3(dot(LIGHT.xy, axes.xy), dot(LIGHT.xy, axes.zw), -LIGHT.z);
	float share = has_six_way ? dot(mix(from_negative, from_positive, step(0.0, way)), way * way)
			: max(dot(NORMAL, LIGHT), 0.0);
	DIFFUSE_LIGHT += share * ATTENUATION * LIGHT_COLOR / PI;
}
