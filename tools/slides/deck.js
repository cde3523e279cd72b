// Starts the deck, once MathJax has turned each row of a derivation into an element.
MathJax.startup.promise.then(() => {
  const row = "[display] [data-mml-node=math] > [data-mml-node=mtable] > [data-mml-node=mtr]";
  const steps = [
    ".slide-body:not(.title) > div:not(.try) ~ div:not(.try)",
    `.text ${row} + [data-mml-node=mtr]`,
    ".text li + li",
    ".text .math.block ~ .math.block",
    ".question .answer",
  ];
  for (const step of document.querySelectorAll(steps.join())) step.classList.add("fragment");

  // A slide of few words gets larger type, as long as everything still has room.
  for (const body of document.querySelectorAll(".slide-body:not(.title, :has(.figure))")) {
    body.parentElement.style.display = "block";
    for (const size of ["38px", "34px", ""]) {
      body.style.fontSize = size;
      const last = body.lastElementChild;
      const tooWide = [...body.children].some((block) => block.scrollWidth > block.clientWidth);
      if (!tooWide && last.offsetTop + last.offsetHeight < 640) break;
    }
    body.classList.add("roomy");
    body.parentElement.style.display = "";
  }

  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    hash: true,
    transition: "none",
    controls: false,
    slideNumber: "c/t",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealNotes],
  });
  // A slider keeps the keyboard once touched. A presenter's remote must still turn the page.
  addEventListener("keydown", (event) => {
    if (!/^(PageUp|PageDown|Escape)$/.test(event.key) || !event.target.closest(".explorer")) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    if (event.key === "PageDown") Reveal.next();
    if (event.key === "PageUp") Reveal.prev();
  }, true);
});
