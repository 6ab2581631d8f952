// What a transport tells the page besides its answers.

/** A request that was refused for what it holds, as opposed to one that did not get through. */
export class ApiError extends Error {}

/** @type {{ onBusy: (isBusy: boolean) => void, onWarning: (text: string) => void }} */
export const listeners = { onBusy() {}, onWarning() {} };
