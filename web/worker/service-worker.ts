// Shows the offline page when a page cannot be fetched. It stores nothing itself and answers no
// other request, so the client and every game always come from the server. It also receives pushes.

import { openGame, showNotice, type Notice } from './notifications';

declare const self: ServiceWorkerGlobalScope;

/** Where `src/apps/site/offline.ts` stores the page. */
const OFFLINE_PAGE = '/offline';

self.addEventListener('install', () => void self.skipWaiting());
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.mode !== 'navigate' || new URL(request.url).pathname.startsWith('/api/')) return;
  event.respondWith(
    fetch(request).catch(async () => (await caches.match(OFFLINE_PAGE)) ?? Response.error()),
  );
});

self.addEventListener('push', (event) => {
  if (event.data) event.waitUntil(showNotice(event.data.json() as Notice));
});
self.addEventListener('notificationclick', (event) =>
  event.waitUntil(openGame(event.notification)),
);
