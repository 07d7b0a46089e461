/** A series of requests in which each makes the one before pointless. */
export class Latest {
  #current = new AbortController();

  cancel() {
    this.#current.abort();
  }

  /** Cancels the last request, and returns the signal for the next. */
  next() {
    this.cancel();
    this.#current = new AbortController();
    return this.#current.signal;
  }
}
