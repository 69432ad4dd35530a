"""Scripts that find what a page cuts off, breaks or draws in the wrong order."""

CLIPPED_VALUES = """() =>
    [...document.querySelectorAll("input[inputmode=numeric], .contrast b, #mcc")]
    .filter(x => x.clientWidth && x.scrollWidth > x.clientWidth + 1)
    .map(x => x.value ?? x.textContent)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("textarea, pre, code, svg, .unseen, .skip")) continue;
        if (getComputedStyle(text.parentElement).hyphens === "auto") continue;
        for (const word of text.data.matchAll(/\\p{L}{4,}/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
BROKEN_NUMBERS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("textarea, pre, svg, .unseen")) continue;
        for (const number of text.data.matchAll(/\\d[\\d.,]{2,}\\d/g)) {
            const range = new Range();
            range.setStart(text, number.index);
            range.setEnd(text, number.index + number[0].length);
            if (new Set([...range.getClientRects()].map(x => x.y)).size > 1) broken.push(number[0]);
        }
    }
    return broken;
}"""
OFF_SCREEN = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const isCut = x => {
        const { left, right } = x.getBoundingClientRect();
        if (x.matches(".eq, .replies dt")) return x.scrollWidth > x.clientWidth + 1;
        if (x.matches("#field-method, #field-proportion")) {
            pen.font = getComputedStyle(x).font;
            return pen.measureText(x.selectedOptions[0].text).width > x.clientWidth - 36;
        }
        return left < 0 || right > innerWidth;
    };
    const watched = "main :is(input, select, .counts td, #differences td, .replies dt), "
        + ":is(.metrics, .formula) .eq";
    return [...document.querySelectorAll(watched)]
        .filter(x => x.clientWidth > 1 && isCut(x)).map(x => x.id || x.textContent);
}"""
REORDERED = """names => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), wrong = [];
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("textarea, option, .unseen")) continue;
        const shown = [...text.data.matchAll(/[^\\u2066-\\u2069]/g)];
        const plain = shown.map(x => x[0]).join("");
        const signed = plain.match(/−\\d[\\d.]*/g) ?? [];
        for (const name of [...names, ...signed].filter(x => plain.includes(x))) {
            const boxes = shown.slice(plain.indexOf(name)).slice(0, name.length).map(({index}) => {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + 1);
                return range.getBoundingClientRect();
            });
            const runsBack = (box, i) => i && box.y === boxes[i - 1].y && box.x < boxes[i - 1].x;
            if (boxes.some(runsBack)) wrong.push(plain.trim());
        }
    }
    return wrong;
}"""


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")
