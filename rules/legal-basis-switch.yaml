version: 1
severity: note
requirement: withdrawable
articles: ["7(3)"]
message: Processing may go on under another basis after consent is withdrawn. Check that it was stated from the start.
why: >
  A controller that chose consent must stop when it is withdrawn, and cannot swap to another basis.
  It may keep data for a separate purpose whose basis it gave at the outset.
advice: Give each purpose one basis in advance, and say which data you keep after a withdrawal and why.
wording: When you withdraw your consent we stop [purpose]. We keep only [data], because [law] requires it.
sources:
  - EDPB Guidelines 05/2020 on consent, paragraphs 117-118 and 120

when:
  phrase:
    - (withdraw*|revok*) ... (continue|still|keep|carry on) ... legitimate interest*
    - (withdraw*|revok*) ... (switch|instead rely|rely instead|then rely|fall back) ... (basis|ground*|legitimate interest*)
  all:
    - phrase: consent*
  not:
    phrase: (not|never) (continue|switch|rely)

fires:
  - If you withdraw your consent, we may continue the same processing on the basis of our legitimate interests.
passes:
  - If you withdraw your consent, we keep your invoices because tax law requires it.
