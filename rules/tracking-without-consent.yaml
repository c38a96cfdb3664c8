version: 1
severity: warning
kinds: [privacy, cookies]
requirement: unambiguous
articles: ["4(11)"]
message: Advertising or analytics tracking is described, but an opt-in for it was not found in this document.
why: >
  Storing or reading anything on a device needs prior consent unless the service strictly needs it,
  whether or not the data is personal. An opt-out or a browser setting is not consent. A banner may
  ask for it, and some countries treat narrow analytics differently, so check both.
advice: Set these cookies only after an opt-in, and say so here.
wording: >
  We set advertising and analytics cookies only after you accept them in our cookie banner. You can
  withdraw your consent at any time under [Cookie settings].
sources:
  - ePrivacy Directive, Article 5(3)
  - GDPR, Recital 32
  - CJEU, Planet49 (C-673/17), paragraphs 63 and 71

when:
  phrase:
    - (advertising|advertisement|analytics|analytic|analytical|targeting|marketing|tracking|statistical|statistics|retargeting|remarketing) (cookie|cookies|pixel|pixels)
    - (cookie|cookies|pixel|pixels|beacons) !(identifier*|id|ids|information|data|policy|notice) ... (advertis*|ads|retarget*|remarket*|analytics|analyse|analyze|statistics|statistical)
    - (cookie|cookies) ... (track|count|measure|understand*) ... (visitors|traffic|usage)
    - (advertis*|ad networks|ad servers|analytics) ... (use|uses|set|sets|place|places) ... (cookie|cookies)
    - (we|our|this) ... (use|uses|using|utilise*|utilize*) ... (google analytics|adsense|doubleclick|facebook pixel|meta pixel|hotjar)
  not:
    - role: heading
    - phrase:
        - (not|never|don't|doesn't|no|without|nor|neither) ... (cookie|cookies|pixel|pixels|beacons|google analytics)
        - (cookies|pixels) (do|does|will) not
        - (policy|notice|statement) (does)? not (cover|apply|govern|extend)
        - (cookies|pixels) ... (not|never) (be)? (used|set|placed)
        - (cookieless|cookie-less|cookie-free|other websites use|many websites|some websites)
        - (opt out|learn more|more information|disable|block|delete|refuse|reject)
remedy:
  any:
    - label: [relies, withdraw]
      any:
        - kind: cookies
        - is: about-cookies
        - heading: (cookie*|tracking|tracker*|analytics|pixel*|advertis*)
        - phrase: (advertis*|ads|these technologies|such technologies)
        - nearby:
            is: about-cookies
            not:
              role: heading
          not:
            phrase: (newsletter*|email*|e-mail*|location)
      not:
        label: [implied, default_on]
    - phrase:
        - (consent*|opt in|opted in|permission|6 1 a|off by default|disabled by default)
      is: about-cookies
      not:
        - label: [implied, default_on, bundled, changes, conditional]
        - phrase:
            - (do not need|not require|no) (your)? (prior)? consent
    - phrase:
        - (cookie|cookies|consent) (banner|pop-up|popup|management platform|management tool*)
        - (only|not) ... (if|after|when|once|unless|until) you (have)? (accept*|agree*|allow*|enable*|choose|turn*|switch*)
      is: about-cookies
      not:
        - label: [implied, default_on]
        - phrase: browser*
cases:
  - when:
      anywhere:
        any:
          - is: cookie-tool
          - phrase: (whether|if|once|that) you ... (agreed|accepted|allowed) ... cookies
    severity: note
    message: >
      Tracking and cookie settings are described, but that tracking waits for an opt-in was not found
      in this document.
  - when:
      kind: privacy
      anywhere:
        phrase: (see|read|refer|visit|review|consult|described|explained|found|out|within) ... (cookie|cookies) (policy|notice|statement)
    severity: note
    message: >
      Tracking is described, but an opt-in for it was not found in this document. Check the cookie
      notice that it refers to.

fires:
  - text: We use advertising cookies to show you relevant offers. You can block them in your browser.
    severity: warning
  - text: We use Google Analytics to count visits. See our Cookie Policy for details.
    severity: note
passes:
  - We use analytics cookies only with your consent, which we ask for in our cookie banner.
  - We do not use advertising cookies.
  - We use one cookie to keep you signed in.
