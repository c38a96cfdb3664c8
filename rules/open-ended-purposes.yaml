version: 1
severity: note
requirement: specific
articles: ["13(1)(c)"]
message: Personal data may be used for purposes that are left open. Check that each one is named.
why: >
  People must be told what their data is for. A catch-all tells them nothing, and no consent can
  extend to it.
advice: List the purposes, and promise to tell people before you add one.
wording: If we want to use your data for another purpose, we will tell you first and ask for your consent where it is needed.
sources:
  - Article 29 Working Party, Guidelines on transparency (WP260), paragraphs 12-13

when:
  phrase:
    - for any (other)? (lawful|legal|legitimate|business|commercial)? (business)? (purpose|purposes) !(of|other than|except|described|set out|listed|stated|outlined|specified)
    - for (such)? other purposes ... (see fit|deem*|determine|discretion)
  any:
    - phrase: (use|used|share|shared|disclose|disclosed|process|processed) ... (your|personal) (personal)? (data|information)
    - phrase: (your|personal) (personal)? (data|information) ... (used|shared|disclosed|processed)
    - kind: [privacy, cookies]
      role: item
      phrase: for any other
  not:
    - label: blanket
    - phrase:
        - (consent*|permission|authoris*|authoriz*|agree*|direction|request)
        - (anonym*|aggregat*|de-identif*|deidentif*|non-personal*|feedback|licen*)
        - (not|never|no|nor|prohibit*|don't|won't|cannot|if we|before we|should we)
        - (disclose*|describe*|explain*|notif*|notice) (to you|by us|at the time|when)

fires:
  - We may also use your personal data for any other purpose.
passes:
  - We may use your personal data for any other purpose with your consent.
  - We may use aggregated information for any purpose.
  - We do not use your personal data for any other purpose.
