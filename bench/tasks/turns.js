// A turn of a conversation: what the user says, and how its run should end.
export const done = say => ({ say, reason: 'completed' });
export const asks = (say, says) => ({ say, reason: 'answered', says });
export const vague = say => ({ say, remark: 'needsValue' });
export const unclear = say => ({ say, remark: 'which' });
export const undo = say => ({ say, remark: 'undone' });
export const partly = say => ({ say, remark: 'partial' });
export const polite = say => ({ say, reason: 'answered', remark: 'courtesy' });
