package suppress

import "caselint/rules"

// Rules are the rules about suppressions. They have no Check: [Set.Audit] reports them after all others have run.
var Rules = []*rules.Rule{invalidSuppression, Stale}
