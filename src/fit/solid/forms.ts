/** What a member is, besides a blank. They add up, and wood's forms.glsl reads them. */
export const FORMS = {
  /** Its places are those that it would have if it were bent straight. */
  bent: 1,
  /** Its two ends meet. */
  hoop: 2,
  /** A thin sheet, bent. */
  shell: 4,
  /** Its faces lie square to its blank. */
  box: 8,
  /** It is walls round a hollow, like a cabinet or a guitar. */
  hollow: 16,
};

export const FORM_COUNT = 32;
