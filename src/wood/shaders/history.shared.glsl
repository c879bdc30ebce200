// How history.field.glsl is laid out: its years, its texels to a year, and its rows.
const float HISTORY_YEARS = 128.0;
const float YEAR_TEXELS = 16.0;
const float HISTORY_ROWS = 128.0;
// The deviations of a tone between 0 and 1.
const float TONE_RANGE = 7.0;
// The share of the wood that thin veins cover, and broad ones. A test holds these to the baked field.
const vec2 VEIN_MEANS = vec2(0.059, 0.53);
