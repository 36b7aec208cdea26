"""Timings in the browser. Not part of the suite: run `pytest -s tests/browser/bench_extension.py`."""

import statistics

from playwright.sync_api import expect

KEYSTROKES = 60
POSTS = 1000

_TIME_METER = """function () {
  window.delays = [];
  addEventListener('keydown', ({ timeStamp }) => { window.pressed = timeStamp }, true);
  new MutationObserver(() => delays.push(performance.now() - pressed))
    .observe(this.querySelector('.reading'), { attributeFilter: ['data-tone'] });
}"""

_WATCH_TASKS = """window.ours = [];
new PerformanceObserver((list) => ours.push(...list.getEntries().map(({ duration }) => duration)))
  .observe({ type: 'longtask' })"""


def test_keystroke_to_meter(person, x):
    tab = person.visit("https://x.com/home").confirm()
    tab.type("[data-testid=tweetTextarea_0]", "Lovely weather today. Card 4111 1111 1111 1111")
    tab.meter("card")
    tab.inside("meter", _TIME_METER)
    for count in range(1, KEYSTROKES + 1):
        tab.page.keyboard.press("Backspace" if count % 2 else "1")
        tab.until(lambda count=count: tab.page.evaluate("delays.length") >= count)
    delays = tab.page.evaluate("delays")
    median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"\nKeystroke to meter: median {median:.0f} ms, p95 {p95:.0f} ms")


def test_long_tasks_on_a_long_timeline(person, x):
    for number in range(POSTS):
        x.add(f"Day {number} of walking by the river")
    tab = person.visit("https://x.com/mira")
    expect(tab.page.get_by_test_id("tweet")).to_have_count(POSTS)
    tab.frame()
    # The site has drawn its posts by now, so what follows is the extension's work.
    tab.page.evaluate(_WATCH_TASKS)
    tab.confirm()
    tab.page.wait_for_function(f"() => document.getElementsByTagName('primeter-chip').length === {POSTS}", polling=500)
    print(f"\nTasks over 50 ms while {POSTS} chips are drawn: {tab.page.evaluate('ours')}")
