// Work that is put off until it is needed.

/** Gives a function that does it on its first call. @template T @param {() => T} work @returns {() => T} */
export function once(work) {
  /** @type {[T] | undefined} */
  let done;
  return () => (done ??= [work()])[0];
}
