// The two commands connect and print alike.
export { connect, TARGET_FLAGS } from '../../../doctor/src/cli/connect';
export { withoutPasswords } from '../../../doctor/src/cli/redact';
export { finish, jsonText, printable, tableText } from '../../../doctor/src/cli/terminal';
