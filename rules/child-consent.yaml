version: 1
severity: note
requirement: freely-given
articles: ["8(1)", "8(2)"]
message: A child may be consenting alone, or a parent's consent is presumed. Check the age and how it is verified.
why: >
  An online service that is offered to children needs a parent's consent below the age of 16. A
  Member State may lower that age, but not below 13. The controller must make reasonable efforts to
  verify the parent's consent.
advice: Apply the age of each country that you serve, and ask the parent directly.
wording: If you are under [age], we ask your parent or guardian for consent before we use your data for [purpose].
sources:
  - EDPB Guidelines 05/2020 on consent, paragraphs 125, 127 and 130-134

when:
  any:
    - phrase:
        - (child|children|minor|minors|pupils|teens|teenagers) ... (can|may) (give|provide)? (their own|their)? consent
        - (aged|age of|over|at least|are) (6|7|8|9|10|11|12|13|14|15|thirteen|fourteen|fifteen) ... (can|may) (give|provide)? (your own|their own|your|their)? consent
      not:
        phrase: (parent*|guardian*|school*|teacher*) ... (can|may) (give|provide)? (their)? consent
    - phrase:
        - (assume*|presume*|deem*|infer*) ... (parent*|guardian*) ... (consent*|permission|agreed)
        - (parent*|guardian*) ... (assumed|presumed|deemed) ... (consent*|agreed)
        - (parent*|guardian*) (s)? consent (is|will be|shall be) (assumed|presumed|implied|deemed)
        - by (allowing|letting|permitting) (your|a|their) (child|children|minor) ... (consent*|agree*) ... (collect*|process*|data|information|privacy)
  not:
    phrase: (not|never) (assume|presume|infer)

fires:
  - Children aged 12 and over may give their own consent to personalised advertising.
  - If a child uses the app, we assume that a parent has given consent.
passes:
  - Our service is not directed at children under 13.
  - For children under 16, a parent may give consent through our verification form.
