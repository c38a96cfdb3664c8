version: 1
severity: note
requirement: unambiguous
articles: ["4(11)"]
message: Analytics or advertising cookies are called necessary. Check whether they need consent.
why: >
  Only storage that is strictly necessary for a service which the reader asked for is exempt from
  consent. Measuring audiences and advertising serve the operator. National rules on narrow
  analytics differ.
advice: Move these cookies to an optional category that is off until the reader accepts it.
wording: Analytics cookies are optional. We set them only if you accept them.
sources:
  - ePrivacy Directive, Article 5(3)
  - CJEU, Planet49 (C-673/17), paragraphs 63 and 71

when:
  phrase:
    - (analytics|analytical|statistical|statistics|advertising|marketing|tracking|targeting) (cookie|cookies)? (is|are) (also|considered|deemed|classed as|treated as)? (strictly|technically)? (necessary|essential|always on|always active|mandatory)
    - (analytics|analytical|statistical|advertising|marketing|targeting) (cookie|cookies) ... cannot be (disabled|refused|switched off|turned off)
    - (necessary|essential|required) cookies (such as|including|include|includes|like|for) (those for|our)? (google)? (analytics|advertising|statistics|marketing)
    - (necessary|essential) (analytics|analytical|advertising|marketing|tracking) (cookie|cookies)
    - (necessary|essential) cookies (to|that|which) (help us)? (analyse|analyze|measure|advertise|personalise ads|personalize ads)
  is: about-cookies
  not:
    phrase: (non-essential|non-necessary|not essential|not necessary|not strictly|optional|consent*)

fires:
  - Our analytics cookies are strictly necessary and cannot be switched off.
passes:
  - Login cookies are strictly necessary, while analytics cookies are optional.
