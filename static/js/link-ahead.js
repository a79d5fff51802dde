// Runs before the first paint: the page arrives with an example, which must not pass for a link's results.
// link.js takes over from here.

if (/^#v\d/.test(location.hash) || new URLSearchParams(location.search).has("link")) document.documentElement.classList.add("link-ahead");
