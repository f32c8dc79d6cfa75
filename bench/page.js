// A support desk with a given number of controls: a menu, forms and a table of tickets.

const OWN = `body{font:14px sans-serif;margin:0;display:grid;grid-template-columns:180px 1fr}nav a{display:block;padding:6px}
  section{margin:16px;border:1px solid #ccc}label{display:block}.needed::after{content:" *"}button{cursor:pointer}
  .unseen{position:absolute;width:1px;height:1px;overflow:hidden}.closed{display:none}td{padding:4px 8px}`;
const rules = (count, rule) => Array.from({ length: count }, (_, index) => rule(index)).join('');
const DECLARATIONS = ['margin:4px', 'display:none', 'position:absolute;top:0', 'color:red', 'overflow:hidden', 'cursor:pointer'];

export const STYLESHEETS = {
  'own styles': OWN,
  'a framework of 3,000 rules': OWN + rules(3000, index => `.util-${index}{${DECLARATIONS[index % DECLARATIONS.length]}}`),
  'styles that cannot be indexed': `${OWN}@scope (nav){a{color:navy}}`,
};

const form = index => `<section aria-label="Queue ${index}"><form>
  <label class="needed" for="name${index}">Queue name</label><input id="name${index}" aria-describedby="help${index}"><p id="help${index}">Shown to agents.</p>
  <label>Hours <select><option>Office<option>Always</select></label><label><input type="checkbox"> Escalate after a day</label>
  <button>Save</button><div class="closed"><button>Remove queue</button></div></form></section>`;

const ticket = index => `<tr><td><input type="checkbox" aria-label="Select ticket ${index}"><td><a href="/tickets/${index}">Ticket ${index}</a>
  <td><span>Printer on floor ${index % 9}</span><td><button>Assign<span class="unseen"> ticket ${index}</span></button>
  <button aria-label="Close"><svg width="12" height="12" aria-hidden="true"><path d="M0 0l12 12"/></svg></button></tr>`;

export const page = (controls, css) => `<!doctype html><meta charset="utf-8"><style>${css}</style>
  <nav aria-label="Main">${rules(8, index => `<a href="/area/${index}">Area ${index}</a>`)}</nav>
  <main><h1>Support desk</h1>${rules(Math.round((controls - 8) / 12), form)}<table>${rules(Math.round((controls - 8) / 6), ticket)}</table><footer></footer></main>`;
