version: 1
severity: error
sure_at: 0.95
requirement: unambiguous
articles: ["4(11)", "9(2)(a)"]
message: Special-category data rests on consent that is not explicit, which cannot amount to valid consent to its use.
why: >
  Data on health, sex life, ethnic origin, beliefs, politics, union membership, genes or biometric
  identity needs an express statement of consent, unless another exception in Article 9(2) applies.
  A contract is no such exception.
advice: Ask for an express, separate statement that names the data and the purpose.
wording: "[Unticked box] I consent to [legal name] using my [health data] to [purpose]."
sources:
  - EDPB Guidelines 05/2020 on consent, section 4
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraphs 73 and 89

when:
  label: [implied, default_on, blanket, bundled]
  phrase:
    - (health|medical|genetic|biometric) (related)? (data|information|record*|condition*|history|details|identifier*|status)
    - (health|medical|genetic|biometric) (and|or) (fitness|wellness|medical|health|genetic|biometric) (data|information)
    - (your|their) (physical|mental)? health !(and safety|or safety|insurance|plan|care provider)
    - (sexual orientation|sexual preference*|sex life|sexual life|sexuality|ethnic*|racial|religio*|philosophical beliefs|trade union|dna|faceprint*|voiceprint*|facial recognition|face geometry)
    - political (opinion*|view*|belief*|affiliation*)
    - special (category|categories)
    - sensitive (personal)? (data|information)
  not:
    - is: only-incorporates
    - phrase:
        - (other than|except|excluding|not include*|not collect|not process|not to|do not send|do not provide|not submit) ... (sensitive|special|health|medical|biometric)
        - sensitive ... (card|bank|financial|password*|location|geolocation|social security)

fires:
  - By using the app you consent to our processing of your health data.
passes:
  - We process your health data only with your explicit consent, which you give by ticking a separate box.
  - By using the app you consent to our use of your location.
