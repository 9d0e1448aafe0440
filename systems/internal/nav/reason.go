package nav

// Reason is why a route needs a search. Package systems describes each to users.
type Reason uint8

// The reasons, whose numbers are part of the engine's API.
const (
	noReason Reason = iota
	GoalChanged
	TargetsChanged
	ForecastChanged
	LeftRoute
	Covered
	Blocked
	Dearer
	Improvable
	Opened
	reasons
)

// urgency ranks the reasons. Blocked is lowest, as it alone can pass by itself, and
// ForecastChanged next, as it alone may keep the route's end.
var urgency = [reasons]uint8{
	Blocked: 1, ForecastChanged: 2, Dearer: 3, Improvable: 3,
	GoalChanged: 4, TargetsChanged: 4, LeftRoute: 4, Covered: 4, Opened: 4,
}

// canWait reports whether a route is still worth following while its search is queued.
func (r Reason) canWait() bool { return r == Blocked || r == Dearer || r == Improvable }

// Stats counts searches. Package systems describes each figure to users.
type Stats struct {
	Searches    int
	ByReason    [16]int
	CacheHits   int
	Work        int64
	LongestWait int
}
