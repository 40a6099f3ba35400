import { type Site, customers, documentOf, loginForm } from "../../e2e/browser/site.ts";

// Each shape has a log-in at /login that leads to customers at /list, with an Edit button for each.

const rowScript = `const rowOf = (n) => '<div class=row><span>' + n + '</span> <a href="/c/' + n + '">Customer ' + n + '</a> <span>user' + n + '@example.com</span> <button data-hit=edit-' + n + '>Edit</button> <button data-hit=delete-' + n + '>Delete</button></div>';
  addEventListener("click", ({ target }) => target.dataset.hit && hit(target.dataset.hit));`;

/** It never loads a second document: it fetches its data, and draws each view itself. */
const singlePageApp = `<main id=view></main><script>${rowScript}
  async function route() {
    if (location.pathname === "/login") return (view.innerHTML = ${JSON.stringify(loginForm(""))});
    view.textContent = "Loading";
    view.innerHTML = (await (await fetch("/rows")).json()).map(rowOf).join("");
  }
  addEventListener("submit", async (event) => {
    event.preventDefault();
    await (await fetch("/enter", { method: "POST", body: new URLSearchParams(new FormData(event.target)) })).text();
    history.pushState(null, "", "/list");
    route();
  });
  route()</script>`;

/** It holds 400 rows, and adds a hundred whenever its end comes near. */
const endlessList = `<div id=list style="height:600px;overflow:auto"></div><script>${rowScript}
  const more = (count) => list.insertAdjacentHTML("beforeend", Array.from({ length: count }, (_, n) => rowOf(list.children.length + n + 1)).join(""));
  list.onscroll = () => list.scrollHeight - list.scrollTop < 1500 && more(100);
  more(400)</script>`;

const frame = (url: string, size: number): string =>
  `<iframe src="${url}" width=${2 * size} height=${size}></iframe>`;
const plainLogin = loginForm("/list");

const shapes = {
  table: () => ({ "/login": plainLogin, "/list": customers }),
  app: () => ({ "/login": singlePageApp, "/list": singlePageApp }),
  endless: () => ({ "/login": plainLogin, "/list": endlessList }),
  // The table is two frames deep, in another site.
  frames: ({ otherUrl }: Site) => ({
    "/login": plainLogin,
    "/list": frame(`${otherUrl}/outer`, 480),
    "/outer": frame("/inner", 360),
    "/inner": customers,
  }),
};

export type Shape = keyof typeof shapes;

export function addShape(site: Site, shape: Shape): void {
  site.pages.set("/rows", JSON.stringify(Array.from({ length: 500 }, (_, index) => index + 1)));
  for (const [path, body] of Object.entries(shapes[shape](site)))
    site.pages.set(path, documentOf("Shop", body));
}
