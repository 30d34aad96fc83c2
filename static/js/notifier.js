// A service worker, because phones show notifications through no other way. It caches nothing.

const worker = /** @type {any} */ (self);

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { url } = event.notification.data;
  event.notification.close();
  event.waitUntil(
    worker.clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((/** @type {any[]} */ tabs) => tabs.find((tab) => tab.url === url))
      .then((/** @type {any} */ tab) => (tab ? tab.focus() : worker.clients.openWindow(url))),
  );
});
