/** A path whose files a call is about to destroy. */
export interface Target {
  /** With its folders' symlinks followed. From its first hole on it is a pattern, with `*`, `?` and `[…]` as wildcards. */
  path: string;
  /** It is deleted, not overwritten. */
  removes?: boolean;
  /** The call may touch few of these files or none, so failing to save them is no reason to ask. */
  isGuess?: boolean;
  /** What git has staged for it goes too. */
  unstages?: boolean;
}

/** A file or folder that could not be saved. */
export interface Gap {
  path: string;
  /** A few words, as "too large". */
  why: string;
}
