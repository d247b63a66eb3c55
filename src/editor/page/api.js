// Talking to pfxrender. Addresses are relative, so each has the page's token.

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(path, body) {
  const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) }).catch(
    () => {
      throw new Error('pfxrender has stopped. Copy any unsaved text from the YAML tab.');
    },
  );
  if (response.status === 400) {
    throw new Error((await response.json()).map((/** @type {any} */ p) => p.message).join('\n'));
  }
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

/**
 * Hands over each piece of a feed's news, until it ends or is no longer wanted.
 * @param {number} feed
 * @param {Record<string, ((value: any) => void) | undefined>} handlers by the kind of news
 * @param {() => boolean} isWanted
 */
export async function follow(feed, handlers, isWanted = () => true) {
  while (isWanted()) {
    for (const [kind, value] of await call('news', { feed })) {
      if (kind === 'end' || !isWanted()) {
        return;
      }
      handlers[kind]?.(value);
    }
  }
}

export const catalog = await call('catalog');

/** Tells this page's wishes from those of another tab. */
export const pageId = crypto.randomUUID();
