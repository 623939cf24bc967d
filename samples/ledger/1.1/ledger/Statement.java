package ledger;

/** The bookings of one account, laid out for reading. */
public final class Statement {
    /** Lists all bookings of an account. */
    public Statement(Account account) {}
}
