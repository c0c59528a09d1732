// Follows a fight through the service. The token stays in the address's fragment, which browsers never send.

const wanted = new URLSearchParams(location.hash.slice(1));
const notice = document.getElementById("notice");

async function ask(route, headers = {}) {
  const address = `fights/${encodeURIComponent(wanted.get("fight"))}/${route}`;
  const response = await fetch(address, {headers: {Authorization: `Bearer ${wanted.get("token")}`, ...headers}});
  if (!response.ok) throw Object.assign(new Error((await response.json()).detail), {status: response.status});
  return response;
}

async function catchUp() {
  const data = await (await ask(`report-data?start=${panes[0] ? panes[0].last + 1 : 0}`)).json();
  if (data.replacedBy) {
    wanted.set("fight", data.replacedBy);
    location.hash = wanted.toString();
  }
  document.title = data.title;
  (panes[0] ?? new Pane(data)).extend(data);
  if (data.verdicts) panes[0].find(".verdicts").append(html("li", "", `audited up to entry ${panes[0].last}`));
}

async function follow() {
  while (true) {
    try {
      await catchUp();
      const stream = (await ask("events", {"Last-Event-ID": panes[0].last})).body.getReader();
      notice.textContent = "Live";
      while (!(await stream.read()).done) await catchUp();
    } catch (error) {
      const final = [401, 403, 404].includes(error.status);
      notice.textContent = final ? error.message : "Reconnecting…";
      if (final) return;
    }
    await new Promise(resume => setTimeout(resume, 1000));
  }
}

if (wanted.has("fight") && wanted.has("token")) follow();
else notice.textContent = "Add #fight=NAME&token=TOKEN to this address.";
addEventListener("hashchange", () => location.reload());
