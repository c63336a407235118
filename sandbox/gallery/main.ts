const pages = import.meta.glob<string>('../examples/*/index.html', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const thumbnails = import.meta.glob<string>('../examples/*/thumbnail.jpg', {
  import: 'default',
  eager: true,
});
const template = document.querySelector('template')!;

for (const [path, html] of Object.entries(pages)) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const folder = path.replace('index.html', '');
  const card = document.importNode(template.content, true);
  card.querySelector('a')!.href = folder;
  card.querySelector('img')!.src = thumbnails[`${folder}thumbnail.jpg`];
  card.querySelector('h2')!.textContent = page.title;
  card.querySelector('p')!.textContent =
    page.querySelector<HTMLMetaElement>('meta[name=description]')!.content;
  document.querySelector('main')!.append(card);
}
document.body.dataset.state = 'ready';
