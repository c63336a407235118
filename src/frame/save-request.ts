/** The options of `save`. */
export interface SaveRequest {
  /** The scenes to leave out, such as a pause menu, and any names that other plugins know. */
  readonly leaveOut?: readonly string[];
  /** For plugins: what `holdForSave` returned, to save that state and not the present one. */
  readonly held?: number;
}
