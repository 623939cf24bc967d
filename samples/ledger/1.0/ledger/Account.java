package ledger;

/** A running total of money that came and went. */
public class Account implements Comparable<Account> {
    /** Opens an empty account. */
    public Account(String name) {}

    /** Returns the total, in cents. */
    public int balance() { return 0; }

    /** Books an amount. A negative one is a payment. */
    public void book(int cents) {}

    /** Forgets all bookings. */
    public void reset() {}

    /** Returns the account as one line of text. */
    public String print() { return ""; }

    @Override
    public int compareTo(Account other) { return 0; }
}
