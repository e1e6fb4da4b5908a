"""Model-written examples of general English, from which the weights of words are fitted."""

VAGUE_NOUNS = """
ability absence abundance acceptance access accomplishment accordance accuracy achievement act
action activity addition adjustment advance advantage advice aim alignment alternative amount
answer appearance application approach area arrangement array aspect assessment assistance
assumption attempt attendee attention attribute availability average awareness background backup
barrier base baseline basics basis beginning behalf bit block bottom boundary breadth bulk bunch
call capability capacity cause center challenge chance change characteristic check choice
circumstance clarification clarity class click clue collection combination comment commitment
comparison completion complexity component concern conclusion condition confirmation confusion
connection consequence consideration consistency constraint contact content context continuation
contrast contribution convenience conversation copy core couple course creation criterion date
deal decision decline default definition degree description desire detail determination
development difference difficulty dimension direction discussion distinction division draft
duration ease edge effect effectiveness effort element emphasis end entirety entity entry
essence establishment estimate event evidence example exception existence expectation experience
expertise explanation extent facet fact factor failure feature feeling field finding flexibility
flow focus folk form format foundation fraction frame framework function future gap goal ground
group guidance guide guideline handful help highlight hope idea identification impact
implementation implication importance impression improvement inability inclusion indication
indicator individual influence info information initiative input insight instance instruction
intent intention interaction introduction involvement issue item key kind lack layer lead length
lesson level likelihood limit limitation line link list location look lot magnitude majority
manner margin match material matter maximum means measure mechanism member mention message method
middle minimum minute mix mode moment move name nature necessity need norm note notice notion
number object objective observation occasion occurrence offering one opinion opportunity option
order origin outcome outline output overview pair parameter part participant participation past
pattern people period person perspective phase phenomenon phrase picture piece place plan plenty
point portion position possibility potential practice preference preparation presence principle
priority problem procedure process progress proportion proposal purpose quality quantity question
range rate ratio rationale reader reality reason recommendation reference regard relation
relationship relevance remainder reminder reply request requirement resource respect response
responsibility rest result return role room round rule run sample scale scenario scheme scope
search section segment selection sense sequence series session set setting setup shape share
shift side sign significance similarity site situation size solution sort source space spectrum
spot stage standpoint start state statement status step story strategy strength structure stuff
style subject submission subset success suggestion sum summary support surface system tab target
task technique tendency theme thing thought timeframe timeline timing tip title top topic total
track trend trouble try turn type understanding unit update usage use value variation variety
version view viewpoint vision way weakness whole word work world
""".split()
"""By themselves, they name no subject in most fields."""

SUBJECT_NOUNS = """
accessibility accident accounting acquisition adoption advertising agriculture airline airport
allergy apprenticeship archive asset audit authentication award bank bankruptcy battery benefit
bereavement blood bone bonus bridge budget building calendar cancer career certificate charity
child citizenship climate cloud coaching collaboration compensation competition compliance
computer conference conflict consent constitution consultant consumer contract contractor
copyright corruption court credit crime currency customer database debt democracy design diet
disability discrimination disease diversity drug economy education election electricity email
emergency employee employer employment energy engine engineering equipment ethics expense export
family farm fee finance fire flight food forest fraud fuel funding gas gift government grant
harassment health heart hiring holiday horse hospital hotel housing immigration income industry
infection inflation infrastructure injury innovation insurance interview inventory investment
invoice judge jury labour land language laptop law leadership leave legislation liability library
licence loan lodging machine management manager market marketing meal media medicine meeting
mentoring migration money mortgage museum music network nurse nutrition oil overtime pain
parliament passport password patent patient pay payment payroll pension planet police policy
pollution poverty pregnancy price prison privacy procurement profit promotion property punishment
railway receipt recruitment regulation reimbursement religion rent research retirement revenue
risk river road safety salary school science security server ship skin sleep software soil sport
star student subsidy supervisor supplier surgery survey tax teacher technology telephone tourism
trade training transport travel treaty unemployment union vaccine vehicle vendor veteran violence
visa volunteer vote voucher wage war waste water weather website welfare wind
""".split()
"""As common as those, but each is a subject that a thesaurus could have."""

PASSING_MODIFIERS = """
able above absolute acceptable accurate actual additional adequate affected alternate amazing
ample apparent applicable appropriate approved approximate assigned associated assumed attached
available average awesome bad basic best better big bigger brief broad broader calculated careful
certain chosen clear close common comparable complete completed complex comprehensive concerned
considerable consistent constant continued convenient correct corresponding creating critical
crucial current decent decreased dedicated deep defined designated designed desired detailed
difficult distinct dramatic earlier early easy effective efficient eligible enormous equal
essential eventual exact example excellent excessive existing expected explicit extensive extra
fair familiar famous fast favorite final finding first following former fourth frequent full
fundamental further future general getting given giving good great greater greatest helpful high
higher highest huge ideal identical immediate important improved improving incoming increased
increasing individual initial intended interested interesting involved involving key known large
larger largest last late later latest leading likely limited little long longer low lower lowest
main major making massive maximum meaningful minimal minor missing modern modest modified multiple
necessary needed new newer nice normal notable obvious official old older ongoing only optimal
optional ordinary original outgoing overall past perfect planned poor popular possible potential
powerful precise preferred present preventing previous primary prior proper proposed prospective
providing quick rapid real recent recommended reduced reducing regular related relative relevant
remaining requested required resulting right robust rough sample second selected separate serious
severe short shorter significant similar simple single slight slow small smaller so-called sole
special specific specified standard strict strong stronger subsequent substantial successful
sufficient suggested suitable taking third tiny top total traditional true typical ultimate
underlying unique unusual upcoming updated useful using usual valid valuable vast whole wide
wider worst wrong young
""".split()
"""Before a noun, they mostly describe it in passing."""

CLASSIFYING_MODIFIERS = """
academic acute administrative agricultural annual artificial assistive atomic automated bacterial
bilateral biological cardiac chemical chronic civic civil clinical cognitive collective commercial
congenital constitutional consumer corporate criminal cultural deferred dental digital diplomatic
domestic economic educational electoral electric electronic environmental ethical federal
financial fiscal fixed foreign fossil genetic gross hydraulic immune industrial intellectual
international judicial kinetic legal legislative magnetic marginal marine medical mental military
mobile molecular monetary municipal mutual national natural net neural nuclear occupational
offshore operating optical oral organic paid parental personal physical political presidential
private professional public racial regional religious renal renewable respiratory rural sexual
sick social solar spinal statutory surgical technical thermal unpaid urban viral virtual visual
vocational voluntary
""".split()
"""Before a noun, they mostly name a kind of it."""
