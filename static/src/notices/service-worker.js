// A service worker, which shows pushes and opens their room. It caches nothing.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

/** @param {any} data @returns {{title?: string, body?: string, url?: string, tag?: string}} */
function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

/** Safari doesn't replace a notification that has the same tag. @param {string} [tag] */
async function closeEarlier(tag) {
  for (const shown of await worker.registration.getNotifications())
    if (tag && shown.tag === tag) shown.close();
}

// iOS ends a subscription whose pushes show nothing, so even one that can't be read is shown.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title = "Tablée", body, url = "/", tag } = read(event.data);
  const options = { body, tag, renotify: Boolean(tag), icon: "/favicon.ico", data: { url } };
  const show = () => worker.registration.showNotification(title, options);
  event.waitUntil(closeEarlier(tag).then(show, show));
});

/** Bring forward a tab that shows this page, or else open one. @param {string} url */
async function visit(url) {
  const { pathname } = new URL(url, location.href);
  /** @type {any[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find((each) => new URL(each.url).pathname === pathname);
  return tab ? tab.focus() : worker.clients.openWindow(pathname);
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data.url));
});
