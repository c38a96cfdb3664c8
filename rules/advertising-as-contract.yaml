version: 1
severity: note
requirement: freely-given
articles: ["6(1)(b)", "7(4)"]
message: Personalised advertising is said to be needed for the contract. Check whether it needs consent instead.
why: >
  A contract justifies only the processing without which its main purpose cannot be achieved.
  Financing a service by advertising does not make profiling necessary.
advice: Ask for consent to personalised advertising, and serve those who refuse.
wording: We personalise ads only with your consent. You can use the service without it.
sources:
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraphs 98-99, 102 and 117
  - EDPB Binding Decision 3/2022

when:
  phrase:
    - (personalised|personalized|targeted|behavioural|behavioral|interest-based) (ads|advertis*) ... (necessary|needed|required|essential) ... (contract|agreement)
    - (perform*|fulfil*) ... contract ... (to show|to serve|to deliver|to display|by showing|by serving|which includes) (you)? (personalised|personalized|targeted|behavioural|behavioral) (ads|advertis*)
  not:
    phrase: (not|never|consent*)

fires:
  - Showing you personalised advertising is necessary to perform our contract with you.
passes:
  - Using your address is necessary to perform our contract with you.
