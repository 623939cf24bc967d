package ledger;

/** What an account is kept in. */
public enum Currency {
    /** The euro. */
    EUR,
    /** The dollar of the United States. */
    USD,
    /** The pound sterling. */
    GBP
}
