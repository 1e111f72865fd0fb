/** Three steps with undos, which fails at its end if told to. `act` does the work of each. */
export const sagaOf = (act) => async (input, run) => {
  const results = [];
  for (const name of ['one', 'two', 'three']) {
    const undo = (result, context) => act(`undo ${name}`, context, result);
    results.push(await run.step(name, (context) => act(name, context), { undo }));
  }
  if (input === 'fail') throw new Error('No');
  return results;
};
