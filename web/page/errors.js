// What a transport tells the page besides its answers.

/** A request that was refused for what it holds, as opposed to one that did not get through. */
export class ApiError extends Error {}

/**
 * `onMissing` says what the page has to go without, until it is called with an empty text.
 * @type {{ onBusy(isBusy: boolean): void, onWarning(text: string): void, onMissing(text: string): void }}
 */
export const listeners = { onBusy() {}, onWarning() {}, onMissing() {} };
