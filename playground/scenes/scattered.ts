/** Evenly scattered numbers from −1 to 1. Each irrational rate gives another run of them. */
export const scattered = (index: number, rate: number): number => 2 * ((index * rate) % 1) - 1;
